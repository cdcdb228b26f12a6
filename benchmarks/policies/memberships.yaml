# Model-labelled. Each audience has users who are in it, and users who aren't.
managers:
  members: ["role: manager", "role: engineering manager; office: Leeds", "title: Head of Sales; reports: 9"]
  others: ["role: analyst; team: Finance", "role: senior engineer", "role: clerk; manager: Ana Roth", "employment: permanent; grade: 7"]
HR staff:
  members: ["department: HR", "role: recruiter; department: Human Resources", "team: People Operations"]
  others: ["department: IT; role: administrator", "role: office manager", "role: accountant; team: Payments"]
members of the finance team:
  members: ["team: Finance; role: clerk", "groups: finance, social club", "role: controller; department: Finance"]
  others: ["team: Sales; role: director", "role: buyer; team: Procurement", "groups: legal, design"]
executives:
  members: ["role: executive", "title: Chief Financial Officer"]
  others: ["role: executive assistant", "role: account manager; team: Sales", "role: team lead; department: Support"]
doctors:
  members: ["role: doctor; ward: 4", "role: consultant surgeon"]
  others: ["role: nurse; ward: 4", "role: pharmacist", "role: receptionist; department: Cardiology"]
contractors:
  members: ["employment: contractor", "role: developer; status: freelance contractor"]
  others: ["employment: permanent employee", "status: full-time staff; role: designer", "role: manager; employment: employee"]
